#課題　選択ソート
def smallest(a,first):
  basho=first
  for i in range(first+1,len(a)+1):
    if a[basho-1]>a[i-1]: #もっと小さいのがあったら
      basho=i
  return basho

def sort(a):
  for i in range(1,len(a)):
    b=smallest(a,i)
    if b!=i:
      hozon=a[i-1] #消えないようにとっておく
      a[i-1]=a[b-1]
      a[b-1]=hozon
      print(a)

#sort([3,5,1,4,2])
