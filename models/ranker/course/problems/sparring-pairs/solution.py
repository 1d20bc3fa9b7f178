def sparring_pairs(weights, gap):
    pairs = 0
    for i in range(len(weights)):
        for j in range(i):
            if abs(weights[i] - weights[j]) <= gap:
                pairs += 1
    return pairs
