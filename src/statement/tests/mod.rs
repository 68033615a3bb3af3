mod judging;
mod readings;
mod shapes;
