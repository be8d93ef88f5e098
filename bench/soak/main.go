// Soak starts interop/soak, and passes its arguments on.
//
//	go -C bench run ./soak -duration 20s
package main

import (
	"log"
	"os"
	"os/exec"
)

func main() {
	log.SetFlags(0)
	soak := exec.Command("go", append([]string{"-C", "../interop", "run", "./soak"}, os.Args[1:]...)...)
	soak.Stdout, soak.Stderr = os.Stdout, os.Stderr
	if err := soak.Run(); err != nil {
		log.Fatal("soak: ", err)
	}
}
