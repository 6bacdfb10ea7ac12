// Package aws says what a node of each EC2 instance type offers to pods.
package aws

import (
	_ "embed"
	"strconv"
	"strings"
)

//go:embed instances.txt
var instancesText string

// InstanceType is what a node of one EC2 instance type offers to pods.
type InstanceType struct {
	Architecture string
	MilliCPU     int
	MemoryMiB    int
	Pods         int
}

// Instance describes an instance type, such as m7i.xlarge. The memory is an upper bound: what is
// installed, less what EKS reserves for the kubelet and for eviction.
func Instance(name string) (InstanceType, bool) {
	_, rest, _ := strings.Cut(instancesText, "\n"+name+" ")
	line, _, _ := strings.Cut(rest, "\n")
	row := strings.Fields(line)
	if len(row) != 4 {
		return InstanceType{}, false
	}
	number := func(text string) int {
		value, _ := strconv.Atoi(text) // A test reads every row.
		return value
	}
	milliCPU, pods := number(row[1])*1000, number(row[3])
	if text, isMilli := strings.CutSuffix(row[1], "m"); isMilli {
		milliCPU = number(text)
	}
	const reservedMiB, reservedPerPodMiB, evictionMiB, managedGroupPods = 255, 11, 100, 110
	return InstanceType{
		Architecture: row[0], MilliCPU: milliCPU, Pods: pods,
		MemoryMiB: number(row[2]) - reservedMiB - reservedPerPodMiB*min(pods, managedGroupPods) - evictionMiB,
	}, true
}
