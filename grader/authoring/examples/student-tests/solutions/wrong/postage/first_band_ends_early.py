def postage(grams):
    if grams <= 0:
        raise ValueError("a parcel has to weigh something")
    if grams < 100:
        return 2
    return 5 if grams <= 2000 else 9
