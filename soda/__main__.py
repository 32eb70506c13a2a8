from soda.cli.main import main

main(prog_name="soda")
