def box_weight(box):
    weight = 1
    for thing in box:
        if isinstance(thing, list):
            weight += box_weight(thing)
        else:
            weight += thing
    return weight
