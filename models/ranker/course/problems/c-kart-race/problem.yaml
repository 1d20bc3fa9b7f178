title: Kart race results
language: c
public: ["1", "2"]
