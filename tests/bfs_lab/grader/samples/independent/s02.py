# 選択ソート
# リストは0から始まるので、添字は1引く

def smallest(a, first):
    saisho = first  # 今のところ一番小さい要素の番号
    for j in range(first+1, len(a)+1):
        if a[j-1] < a[saisho-1]:
            saisho = j  # 更新
    return saisho

def sort(a):
    for i in range(1, len(a)):
        k = smallest(a, i)
        if k != i:
            # 入れ替え
            tmp = a[i-1]
            a[i-1] = a[k-1]
            a[k-1] = tmp
            print(a)

a = [5, 3, 8, 1, 4]
sort(a)
