class Gradebook:
    def __init__(self):
        self.scores = {}

    def record(self, name, score):
        if not 0 <= score <= 100:
            raise ValueError("a score is from 0 to 100")
        self.scores.setdefault(name, []).append(score)

    def average(self, name):
        if name not in self.scores:
            return None
        return sum(self.scores[name]) / len(self.scores[name])

    def best(self):
        return max(sorted(self.scores), key=self.average, default=None)
