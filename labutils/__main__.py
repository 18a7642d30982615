from labutils.course.cli import main

main()
