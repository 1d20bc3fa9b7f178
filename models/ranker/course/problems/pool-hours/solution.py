def pool_open(day, hour, holiday):
    if holiday or day >= 6:
        return 10 <= hour < 16
    return day != 1 and 7 <= hour < 21
