package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/testing/synthetic"
)

// input has the file at a path written, unless it exists, and returns its command-line argument.
func input(path string) (word string, err error) {
	if _, missing := os.Stat(path); missing != nil {
		writer := exec.Command(os.Args[0], "-seed", fmt.Sprint(*seed), "-openapi", *openAPI, "input", path)
		writer.Stderr = os.Stderr
		err = writer.Run()
	}
	if filepath.Base(path) == "schemas" {
		path += "/{{.ResourceKind}}.json"
	}
	return path, err
}

// writeInput generates the file that a path's name describes:
//
//	schemas                        for the peer
//	COUNT.yaml, COUNT-faulty.yaml  a file of manifests
//	COUNT                          a folder of manifests
//	NODES-PODS.json or .yaml       a cluster as kubectl prints it
//	NODES-PODS-snapshot.json       a snapshot of that, in which each pod has an owner
//	NODES-PODS-bare-snapshot.json  one in which none has, so that all are kept whole
//	SHAPE.COUNT.EXTENSION          a template of growth.tmpl
func writeInput(path string) error {
	name := filepath.Base(path)
	if parts := strings.Split(name, "."); len(parts) == 3 {
		count, err := strconv.Atoi(parts[1])
		return errors.Join(err, writeShape(path, shapes.Lookup(parts[0]), count))
	}
	if dump, isSnapshot := strings.CutSuffix(path, "-snapshot.json"); isSnapshot {
		return writeSnapshot(path, strings.TrimSuffix(dump, "-bare")+".json")
	}
	g := synthetic.New(*seed)
	var count, pods int
	switch numbers, _ := fmt.Sscanf(name, "%d-%d", &count, &pods); {
	case numbers == 0:
		return writeSchemas(path)
	case filepath.Ext(name) == "":
		for i := range count {
			file := filepath.Join(path, fmt.Sprint(i/100), fmt.Sprint(i, ".yaml"))
			err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(g.Manifest(i)), 0o644))
			if err != nil {
				return err
			}
		}
		return nil
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if pods > 0 {
		return errors.Join(g.Cluster(file, count, pods, filepath.Ext(name) == ".json"), file.Close())
	}
	out := bufio.NewWriter(file)
	text := g.Manifest
	if strings.Contains(name, "faulty") {
		text = g.FaultyManifest
	}
	for i := range count {
		fmt.Fprint(out, "---\n"+text(i))
	}
	return errors.Join(out.Flush(), file.Close())
}

// writeSnapshot does what "willrun snapshot" does once it has listed the objects of a cluster.
func writeSnapshot(path, dump string) error {
	if _, err := input(dump); err != nil {
		return err
	}
	set, err := manifest.Open([]string{dump}, nil, manifest.Options{})
	if err != nil {
		return err
	}
	writer := snapshot.NewWriter(time.Now(), "")
	writer.Cover(kinds.For[corev1.Node](), cluster.Coverage{All: true})
	writer.Cover(kinds.For[corev1.Pod](), cluster.Coverage{All: true})
	err = manifest.EachInOrder(set, func(o *manifest.Object) {
		if app := o.Value.GetLabels()["app"]; app != "" && !strings.Contains(path, "-bare-") {
			o.Value.SetOwnerReferences([]metav1.OwnerReference{
				{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: app, UID: o.Value.GetUID(), Controller: new(true)},
			})
		}
		writer.Put(o.Value)
	})
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(writer.Encode(file, true), file.Close())
}
