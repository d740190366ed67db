package workload

import "github.com/willrun/willrun/internal/commandline"

// Commands returns what a main container of a set runs. It is read once, however many rules ask.
func (w *Workload) Commands(set *PodSet, container Container) []commandline.Command {
	if set.commands == nil {
		set.commands = map[int][]commandline.Command{}
	}
	commands, ok := set.commands[container.Index]
	if !ok {
		commands = commandline.Read(container.Container, w.Env)
		set.commands[container.Index] = commands
	}
	return commands
}
