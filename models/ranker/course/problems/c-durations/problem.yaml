title: Adding up durations
language: c
public: ["1", "2"]
