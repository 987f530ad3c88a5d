import pandas as pd


def takings(file_name):
    items = pd.read_csv(file_name).groupby("item")
    count = items["count"].sum()
    return pd.DataFrame({"count": count, "money": count * items["price"].mean()})
