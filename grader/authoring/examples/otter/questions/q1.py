OK_FORMAT = True

test = {
    "name": "q1",
    "points": 8,
    "suites": [
        {
            "cases": [
                {"code": ">>> round(fahrenheit(37) * 10)\n986", "hidden": False},
                {"code": ">>> round(fahrenheit(-40))\n-40", "hidden": True},
            ],
        }
    ],
}
