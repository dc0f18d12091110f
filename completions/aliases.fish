# Bare commands for fish, so that `roll 2d6` works. Load this after the completion.

for name in roll sr tnt tft palladium
    function $name --inherit-variable name
        command fracas $name $argv
    end
    complete -c $name -f -a '(__fracas_complete)'
end
