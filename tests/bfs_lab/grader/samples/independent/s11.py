def smallest(nums, first):
    minIndex = first - 1   # python starts at 0
    for x in range(first, len(nums)):
        if nums[x] < nums[minIndex]:
            minIndex = x
    return minIndex + 1    # back to the sheet's numbering

def sort(nums):
    for x in range(0, len(nums) - 1):
        minIndex = smallest(nums, x + 1) - 1
        if minIndex != x:
            nums[x], nums[minIndex] = nums[minIndex], nums[x]
            print(nums)

myList = [9, 4, 6, 2, 7, 1]
sort(myList)
print("done:", myList)
