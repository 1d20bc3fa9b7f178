title: Hide an account number
language: c
public: ["1", "2"]
