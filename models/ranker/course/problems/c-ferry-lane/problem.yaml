title: The ferry lane
language: c
public: ["1", "2"]
