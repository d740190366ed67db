package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/template"
)

//go:embed growth.tmpl
var growthText string

// busyCluster is what the template "busy" gets.
type busyCluster struct {
	Nodes, Pending int
	Apart          bool
}

var shapes = template.Must(template.New("").Funcs(template.FuncMap{
	"busy": func(nodes int, apart bool) busyCluster { return busyCluster{nodes, nodes / 5, apart} },
}).Parse(growthText))

// growthRows time each shape beside itself at a tenth of the size. Below 0.1x, the work outgrows its input.
func growthRows() (rows []row) {
	add := func(name, command string) {
		rows = append(rows, row{"growth: " + name, fmt.Sprintf(command, 8000), fmt.Sprintf(command, 800)})
	}
	for _, shape := range shapes.Templates() {
		input := " @" + shape.Name() + ".%d.yaml"
		switch side, name, _ := strings.Cut(shape.Name(), "-"); side {
		case "manifest":
			add(name, "willrun check --cluster @base.0.yaml"+input)
			add(name+", fix", "willrun fix"+input)
		case "cluster":
			add(name, "willrun check @job.0.yaml --cluster"+input)
			add(name+", why", "willrun why -A --cluster"+input)
			add(name+", capacity", "willrun capacity --cluster"+input)
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a.name, b.name) })
	return rows
}

func writeShape(path string, shape *template.Template, count int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(shape.Execute(file, count), file.Close())
}
