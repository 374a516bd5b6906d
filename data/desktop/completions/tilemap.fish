# Completion for tilemap(1) in fish. All that it offers comes from the program.

function __tilemap_ask
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -e words[1]
    $program complete $words "$typed" 2>/dev/null
end

complete -c tilemap -f -a '(__tilemap_ask)[2..]'
complete -c tilemap -F -n 'contains files (__tilemap_ask)[1]'
