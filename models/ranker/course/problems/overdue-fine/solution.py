def overdue_fine(days, child):
    if days <= 2:
        return 0
    fine = min(200, 5 * days + 5 * max(0, days - 10))
    return fine // 2 if child else fine
