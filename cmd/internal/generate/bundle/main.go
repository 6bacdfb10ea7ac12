// Command bundle writes bundle/ from the policy. Run it in the project's root, with `make bundle`.
package main

import (
	"log"
	"os"
)

func main() {
	text, err := capabilities()
	if err == nil {
		err = os.WriteFile("bundle/capabilities.json", text, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
