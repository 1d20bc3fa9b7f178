def second_largest(numbers):
    if len(numbers) <= 2:
        return None
    top = max(numbers)
    runner_up = None
    for value in numbers:
        if value < top:
            if runner_up is None or value < runner_up:
                runner_up = value
    return runner_up
