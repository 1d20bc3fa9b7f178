class Gradebook:
    def __init__(self):
        self.scores = {}

    def record(self, name, score):
        if score < 0 or score > 100:
            raise ValueError("bad score")
        if name not in self.scores:
            self.scores[name] = []
        self.scores[name].append(score)

    def average(self, name):
        if name not in self.scores:
            return None
        total = 0
        for score in self.scores[name]:
            total += score
        return total // len(self.scores[name])

    def best(self):
        winner = None
        for name in sorted(self.scores):
            if winner is None or self.average(name) > self.average(winner):
                winner = name
        return winner
