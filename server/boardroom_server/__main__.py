from boardroom_server.cli import main

main()
