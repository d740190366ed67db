package redact

import (
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/lazyregexp"
)

// span is some bytes of a text.
type span struct{ start, end int }

// secretWords are in every name that secretName matches. Most commands have none, which spares them the patterns.
var secretWords = []string{"token", "key", "secret", "passw"}

// These read a command as the file has it, with YAML's quotes and escapes, and also as the container gets it.
var (
	commandName = lazyregexp.New(`[\w.-]+`)
	// secretName goes by how a word ends, so that --max-tokens and --tokenizer are public.
	secretName = lazyregexp.New(`(?i)(token|key|secret|password|passwd)($|[_.-])|(api|access)[_-]?keys$`)
	// assigned matches what follows a name: "=" or white space, and then the value.
	assigned  = lazyregexp.New(`^(=|(?:\s|\\+\s|\\+n\s)+)((?:"[^"]*"|''[^']+''|'[^']*'|\S)+)`)
	reference = lazyregexp.New(`^[\\"']*\$([A-Z_][A-Z0-9_]*|\{\w+\}|\(\w+\))[\\"';]*$`)
)

// secretsIn finds the values of the flags and assignments whose names say that they are credentials.
// A value that only names a variable is public.
func secretsIn(text string) (secrets []span) {
	if lower := strings.ToLower(text); !slices.ContainsFunc(secretWords, func(word string) bool {
		return strings.Contains(lower, word)
	}) {
		return nil
	}
	done := 0
	for _, at := range commandName().FindAllStringIndex(text, -1) {
		name, rest := text[at[0]:at[1]], text[at[1]:]
		if at[0] < done || !secretName().MatchString(name) {
			continue
		}
		match := assigned().FindStringSubmatch(rest)
		if match == nil || reference().MatchString(match[2]) ||
			match[1] != "=" && (!isFlag(name) || strings.HasPrefix(match[2], "--")) {
			continue
		}
		done = at[1] + len(match[0])
		// An item that is one flag has no shell to end its value at a space.
		if match[1] == "=" && isFlag(name) && strings.Trim(text[:at[0]], `"'`) == "" {
			done = len(text)
		}
		secrets = append(secrets, span{at[1] + len(match[1]), done})
	}
	return secrets
}

// isFlag allows for the "n" of an escaped line end before the dashes.
func isFlag(name string) bool { return strings.HasPrefix(name, "-") || strings.HasPrefix(name, "n--") }

func isSecretFlag(name string) bool {
	return isFlag(name) && commandName().FindString(name) == name && secretName().MatchString(name)
}

// isSecretAfter reports whether an item of a command is the value of a credential's flag in the item before.
func isSecretAfter(before, item string) bool {
	return isSecretFlag(before) && !strings.HasPrefix(item, "--") && !reference().MatchString(item)
}

// namesSecret reports whether a line that has no tree may hold such a value, or be followed by one.
func namesSecret(line string) bool {
	return secretsIn(line) != nil || slices.ContainsFunc(commandName().FindAllString(line, -1), isSecretFlag)
}
