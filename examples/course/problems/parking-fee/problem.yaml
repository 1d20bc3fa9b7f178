title: Parking fees
language: java
public: ["1", "2", "3"]
