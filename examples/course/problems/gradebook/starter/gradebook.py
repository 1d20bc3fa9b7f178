class Gradebook:
    def __init__(self):
        self.scores = {}

    def record(self, name, score):
        pass

    def average(self, name):
        pass

    def best(self):
        pass
