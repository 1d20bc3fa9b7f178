title: A gradebook
language: python
hidden_tests: [test_a_tie_goes_to_the_first_name]
