//! Union–find, with path halving.

/// Disjoint sets, each with its least member as its root.
pub(crate) struct Forest {
    parents: Vec<usize>,
    trees: usize,
}

impl Forest {
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), trees: count }
    }

    pub(crate) fn len(&self) -> usize {
        self.parents.len()
    }

    pub(crate) fn trees(&self) -> usize {
        self.trees
    }

    pub(crate) fn root(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    pub(crate) fn join(&mut self, left: usize, right: usize) {
        let (left, right) = (self.root(left), self.root(right));
        self.parents[left.max(right)] = left.min(right);
        self.trees -= usize::from(left != right);
    }
}
