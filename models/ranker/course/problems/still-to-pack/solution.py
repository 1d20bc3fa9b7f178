def still_to_pack(wanted, packed):
    missing = []
    for item in wanted:
        if item not in packed and item not in missing:
            missing.append(item)
    return missing
