def after_orders(stock, orders):
    left = dict(stock)
    for product, amount in orders:
        if left.get(product, 0) >= amount:
            left[product] -= amount
    return {product: count for product, count in left.items() if count > 0}
