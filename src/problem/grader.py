#!/usr/bin/env python3
"""Gives a group the share of its points that its worst case has of full credit."""

import sys

points, full_credit = map(float, sys.argv[1:3])
results = [line.split() for line in sys.stdin]
rejections = [verdict for verdict, _ in results if verdict != "AC"]
if rejections:
    print(rejections[0], 0)
else:
    share = min(float(score) for _, score in results) / full_credit
    print(f"AC {points * min(share, 1):f}")
