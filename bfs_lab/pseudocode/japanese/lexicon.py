"""The Japanese words that programs may use.

Entries are separated by |. The first word of an entry is the lemma, and the others are synonyms.
Verbs and adjectives are listed in their dictionary form, and inflection.py makes the other forms.
"""

PARTICLES = (
    "の|が は|を|に へ|と|で|から|まで|より よりも|ずつ づつ|も|だけ のみ|して|か|ついて 対して"
)
CONNECTIVES = "かつ 且つ|または 又は もしくは あるいは 若しくは"

# These may begin a statement. A line that starts with any other word continues the line before.
OPENERS = """
    大域 大域変数 グローバル | 整数 | 実数 | 文字 | 文字列 | 論理 真偽 論理値 | 配列 一次元配列 リスト | 変数 引数 |
    手続 手続き 関数 | 繰返し 繰り返し 繰返 ループ 反復 | 未定義 | 真 | 偽 | 何もしない なにもしない | 空欄 |
    空文字列 空文字 空の文字列 | 空配列 空の配列 | 無限大 | 次 つぎ | 改行
"""
NOUNS = """
    型 | 次元 | 二次元 | ビット | 値 内容 | 結果 戻り値 返り値 返却値 | 複製 コピー | 要素 | 全要素 各要素 | 数値 |
    要素数 長さ サイズ 大きさ 個数 | 数 | 文字数 | 行数 | 列数 | 行番号 | 列番号 | 要素番号 添字 添え字 | 行 | 列 | 個 |
    行目 | 列目 | 番目 個目 つ目 | 文字目 | 先頭 最初 左端 左 前 | 末尾 最後 最後尾 右端 右 後ろ |
    全て すべて 全部 ともに 共に どちらも いずれも 両方とも | 両方 | 文字コード | 大文字 | 小文字 | いずれ どれ どの | いずれか どれか 何れか どちらか 少なくとも一方 |
    和 | 合計 総和 合計値 | 差 | 積 | 商 | 余り 剰余 あまり | 平均 平均値 | 最大値 | 最小値 | 大きい方 | 小さい方 |
    乗 | 二乗 自乗 | 倍 | 正 | 負 | 平方根 ルート | 絶対値 | 整数部分 整数部 | 小数点以下 小数部分 小数部 端数 |
    以上 | 以下 | 未満 | 同じ 同一 | 偶数 | 奇数 | 倍数 | 約数 | 空 | 範囲 | 間 場合 とき 時 |
    順 順番 順序 | この | 昇順 小さい順 | 降順 大きい順 | 逆順 | 部分文字列 部分配列 |
    区切り | コンマ カンマ | 空白 スペース 半角空白 半角スペース | 画面 | うち 内 | 分 | 処理 | 旨 | メッセージ
"""
ADJECTIVES = "等しい ひとしい | 大きい 多い | 小さい 少ない"
# Ichidan verbs: the stem stays the same before every ending.
VOWEL_VERBS = """
    割り切れる 割りきれる 割切れる | 入れ替える 入れ換える 入れかえる 入替える 交換* スワップ* |
    置き換える 置換* | 超える 越える | 始める 開始* | 加える 加算* 足す+ たす+ | 掛ける かける 乗算* 乗じる |
    切り上げる 切上げる | 切り捨てる 切捨てる | 抜ける 抜け出す+ 脱出* 終了* 終える 中断* 打ち切る+ |
    並べる 並べ替える 並び替える 整列* ソート* | 連結* 結合* つなげる つなぐ+ | 含まれる 存在* ある+
"""
# Godan verbs: the last syllable changes with the ending.
# In both lists, * marks a noun that takes する, and + marks a verb of the other class.
CONSONANT_VERBS = """
    増やす 増す 増加* 増加させる+ 増加さす | 減らす 減少* 減少させる+ | 引く 減算* 減じる+ | 割る 除算* 除す |
    異なる 違う | 始まる | 成る なる | 含む 持つ | 返す 戻す 返却* | 呼び出す 呼出す 呼ぶ 実行* | 繰り返す 繰返す |
    下回る | 進む 移る | 区切る | 出力* 表示* 印字* 印刷* | 追加* 付加* 付け加える+ | 挿入* | 削除* 取り除く 除く 除去* |
    代入* 格納* 入れる+ | 設定* 初期化* 更新* セット* | 変換* | 四捨五入* | インクリメント* | デクリメント*
"""
# Forms that follow no rule, each with the lemmas that it stands for.
IRREGULAR = {
    **dict.fromkeys(["である", "であり", "であれば", "だ", "です"], ("である",)),
    **dict.fromkeys(
        ["でない", "ではない", "でなく", "ではなく", "でなければ", "ではありません", "以外"],
        ("である", "ない"),
    ),
    **dict.fromkeys(["ない", "なし", "無い"], ("含まれる", "ない")),
    **dict.fromkeys(["する", "し", "した"], ("する",)),
    **dict.fromkeys(["改行せず", "改行しないで", "改行なしで", "改行無しで"], ("改行", "ない")),
    **dict.fromkeys(["一致する", "一致している", "等しいこと"], ("等しい",)),
    **dict.fromkeys(["一致しない", "一致していない"], ("等しい", "ない")),
}
ENGLISH = {
    **dict.fromkeys(["NULL", "null", "nil"], "未定義"),
    **dict.fromkeys(["TRUE", "True"], "真"),
    **dict.fromkeys(["FALSE", "False"], "偽"),
}
