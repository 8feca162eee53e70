from boardroom_client.cli import main

main()
