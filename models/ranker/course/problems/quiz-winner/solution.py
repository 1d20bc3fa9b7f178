def quiz_winner(rounds):
    totals = {}
    for team, points in rounds:
        totals[team] = totals.get(team, 0) + points
    return max(sorted(totals), key=totals.get, default=None)
