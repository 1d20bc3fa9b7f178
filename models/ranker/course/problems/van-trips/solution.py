def van_trips(weights, limit):
    trips = 0
    room = 0
    for weight in weights:
        if weight > room:
            trips += 1
            room = limit
        room -= weight
    return trips
