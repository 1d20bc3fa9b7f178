title: A week of temperatures
language: c
flags: [-Wall]
public: ["1", "2", "3"]
