import pandas as pd


def takings(file_name):
    totals = {}
    for item, price, count in pd.read_csv(file_name).values:
        sold, money = totals.get(item, (0, 0))
        totals[item] = sold + count, money + price * count
    return pd.DataFrame.from_dict(totals, orient="index", columns=["count", "money"]).sort_index()
