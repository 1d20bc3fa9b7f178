title: A shopping basket
language: java
hidden_tests: [anEmptyBasketCostsNothing]
