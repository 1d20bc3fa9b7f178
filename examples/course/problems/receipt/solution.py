total = 0
for _ in range(int(input())):
    name, quantity, price = input().split()
    cost = int(quantity) * int(price)
    print(f"{name}: {cost}")
    total += cost
if total >= 50:
    total -= 5
print(f"Total: {total}")
