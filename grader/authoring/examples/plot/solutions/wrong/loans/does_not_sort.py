import matplotlib.pyplot as plt

loans = input().split()
subjects = list(dict.fromkeys(loans))
plt.bar(subjects, [loans.count(subject) for subject in subjects])
plt.title("Loans by subject")
plt.ylabel("Books")
plt.show()
