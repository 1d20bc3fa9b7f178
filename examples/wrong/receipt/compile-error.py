count = int(input())
bill = 0
for i in range(count):
    item, amount, each = input().split()
    line = int(amount) * int(each)
    bill += line
    print(item + ":", line)

# big orders get a discount
if bill >= 50
    bill -= 5
print("Total:", bill)
