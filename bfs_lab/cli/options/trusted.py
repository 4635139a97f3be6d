"""The option that runs Python outside the sandbox."""

from ...text.language import Text
from .parser import Parser


def add_trusted_option(parser: Parser) -> None:
    parser.add(
        "--trusted",
        Text(
            "サンドボックスを使わずに実行する（numpy などが必要なとき）。プログラムはあなたのファイルやネットワークを使えるため、読んで信頼できるものに限る",
            "run Python outside the sandbox, for work that needs a package such as numpy. It can then use your files and the network, so read it first",
        ),
        action="store_true",
    )
