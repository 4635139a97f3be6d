def smallest(a,first):
    best=first
    for j in range(first+1,len(a)+1):
        if a[j-1]<a[best-1]:
            best=j
    return best
def sort(a):
    for i in range(1,len(a)):
        k=smallest(a,i)
        if k!=i:
            held=a[i-1]
            a[i-1]=a[k-1]
            a[k-1]=held
            print(a)
