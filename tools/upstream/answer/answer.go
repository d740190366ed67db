// Package answer is what the programs beside it share: for each JSON object on standard input, they print a line.
package answer

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
)

type reply struct {
	// Object is the input with upstream's defaults.
	Object  json.RawMessage `json:"object"`
	Refusal string          `json:"refusal"`
}

// Judge returns an object with its defaults, or nil if it has no more, and why it is refused.
type Judge func(object []byte) (defaulted []byte, refusal error)

// Each answers until the input ends.
func Each(judge Judge) {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var object json.RawMessage
		if err := in.Decode(&object); err != nil {
			log.Fatal(err)
		}
		if err := out.Encode(ask(judge, object)); err != nil {
			log.Fatal(err)
		}
	}
}

func ask(judge Judge, object []byte) (answer reply) {
	answer.Object = object
	// A server turns a panic into a refusal too.
	defer func() {
		if cause := recover(); cause != nil {
			answer.Refusal = fmt.Sprint("panic: ", cause)
		}
	}()
	defaulted, refusal := judge(object)
	if defaulted != nil {
		answer.Object = defaulted
	}
	if refusal != nil {
		answer.Refusal = refusal.Error()
	}
	return answer
}
