title: The seed store
language: c
public: ["1", "2"]
