apiVersion: v2
name: node-monitor-fixed
description: A per-node monitor that keeps its cluster-wide grant whatever clusterScope is.
version: 1.0.0
