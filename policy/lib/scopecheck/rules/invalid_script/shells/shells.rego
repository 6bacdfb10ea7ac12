# METADATA
# description: What an image's sh is, as far as its name tells.
package lib.scopecheck.rules.invalid_script.shells

# METADATA
# description: Whether an image's sh is likely to lack a bash feature. Of one that BusyBox has, only dash is known to.
lacks(image, feature) if {
	not feature.inBusyBox
} else if {
	feature.shell == "dash"
} else if {
	regex.match(`\b(debian|ubuntu|minideb|bitnami(legacy)?|slim|buster|bullseye|bookworm|focal|jammy|noble)\b`, image)
	not regex.match(`busybox|alpine`, image)
}
