#!/usr/bin/env python3
"""Grades a group. Its flags are `sum` or the group's points, and then each case's full credit.

Points go by the share of full credit that the worst case gets. No case counts for more than full credit.
"""

import sys

worth, full_credits = sys.argv[1], [float(flag) for flag in sys.argv[2:]]
results = [line.split() for line in sys.stdin]
rejections = [verdict for verdict, _ in results if verdict != "AC"]
scores = [min(float(score), full) for (_, score), full in zip(results, full_credits)]
if worth == "sum" and len(rejections) < len(results):
    print(f"AC {sum(scores):f}")
elif rejections:
    print(rejections[0], 0)
else:
    share = min((score / full for score, full in zip(scores, full_credits)), default=0)
    print(f"AC {float(worth) * share:f}")
