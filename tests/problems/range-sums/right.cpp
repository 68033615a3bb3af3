// The same problem, with more machinery than it needs: a segment tree, checked against a Fenwick tree.
#include <bits/stdc++.h>
using namespace std;

struct Fenwick {
    vector<long long> tree;

    explicit Fenwick(int size) : tree(size + 1, 0) {}

    void add(int at, long long amount) {
        while (at < (int)tree.size()) {
            tree[at] += amount;
            at += at & -at;
        }
    }

    long long prefix(int end) const {
        long long sum = 0;
        while (end > 0) {
            sum += tree[end];
            end -= end & -end;
        }
        return sum;
    }

    long long range(int left, int right) const {
        return prefix(right) - prefix(left - 1);
    }
};

struct Segments {
    int size;
    vector<long long> sums;

    explicit Segments(int count) : size(count), sums(4 * count, 0) {}

    void set(int node, int low, int high, int at, long long value) {
        if (low == high) {
            sums[node] = value;
            return;
        }
        int middle = (low + high) / 2;
        if (at <= middle) {
            set(2 * node, low, middle, at, value);
        } else {
            set(2 * node + 1, middle + 1, high, at, value);
        }
        sums[node] = sums[2 * node] + sums[2 * node + 1];
    }

    long long range(int node, int low, int high, int left, int right) const {
        if (right < low || high < left) {
            return 0;
        }
        if (left <= low && high <= right) {
            return sums[node];
        }
        int middle = (low + high) / 2;
        long long first = range(2 * node, low, middle, left, right);
        long long second = range(2 * node + 1, middle + 1, high, left, right);
        return first + second;
    }
};

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<long long> values(n + 1);
    Fenwick fenwick(n);
    Segments segments(n);
    for (int i = 1; i <= n; i++) {
        cin >> values[i];
        fenwick.add(i, values[i]);
        segments.set(1, 1, n, i, values[i]);
    }
    vector<long long> answers;
    for (int query = 0; query < q; query++) {
        int kind, a, b;
        cin >> kind >> a >> b;
        if (kind == 1) {
            fenwick.add(a, b - values[a]);
            segments.set(1, 1, n, a, b);
            values[a] = b;
            continue;
        }
        long long sum = segments.range(1, 1, n, a, b);
        if (sum != fenwick.range(a, b)) {
            return 1;
        }
        answers.push_back(sum);
    }
    string text;
    for (long long answer : answers) {
        text += to_string(answer);
        text += '\n';
    }
    cout << text;
}
