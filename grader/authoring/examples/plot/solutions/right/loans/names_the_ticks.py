from collections import Counter

import matplotlib.pyplot as plt

counts = Counter(sorted(input().split()))
figure, axes = plt.subplots(figsize=(8, 3))
axes.bar(range(len(counts)), counts.values(), color="green")
axes.set_xticks(range(len(counts)), counts.keys())
axes.set(title="Loans by subject", xlabel="Subject", ylabel="Books")
plt.show()
