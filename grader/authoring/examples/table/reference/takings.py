import pandas as pd


def takings(file_name: str) -> pd.DataFrame:
    sales = pd.read_csv(file_name)
    sales["money"] = sales["price"] * sales["count"]
    return sales.groupby("item")[["count", "money"]].sum()
