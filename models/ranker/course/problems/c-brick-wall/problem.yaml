title: Brick wall
language: c
public: ["1", "2"]
