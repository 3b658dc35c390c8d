"""The small tables on which textbooks work naive Bayes by hand."""

TENNIS_HEADER = ("outlook", "temperature", "humidity", "wind", "play")
TENNIS_ROWS = [
    line.split()
    for line in (
        "sunny hot high weak no",
        "sunny hot high strong no",
        "overcast hot high weak yes",
        "rain mild high weak yes",
        "rain cool normal weak yes",
        "rain cool normal strong no",
        "overcast cool normal strong yes",
        "sunny mild high weak no",
        "sunny cool normal weak yes",
        "rain mild normal weak yes",
        "sunny mild normal strong yes",
        "overcast mild high strong yes",
        "overcast hot normal weak yes",
        "rain mild high strong no",
    )
]

# Example 4.1 of Li Hang's Statistical Learning Methods.
LI_HANG_COLUMNS = {"x1": [1] * 5 + [2] * 5 + [3] * 5, "x2": list("SMMSSSMMLLLMMLL")}
LI_HANG_LABELS = [-1, -1, 1, 1, -1, -1, -1, 1, 1, 1, 1, 1, 1, 1, -1]
