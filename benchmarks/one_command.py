"""The least that any Typer program costs."""

import typer

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@app.command()
def hello(level: int = 1) -> None:
    print(level)


app()
